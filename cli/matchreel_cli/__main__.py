from matchreel_cli.main import run

run()
