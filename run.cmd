@echo off
rem Finds a Python for launch.py, which sets up .venv on first use and runs matchreel.
setlocal
set "found="
for %%p in ("py -3.13" "py -3.12" "py -3.11" "python") do if not defined found (
    %%~p -S -c "import sys; sys.exit(sys.version_info[:2] not in [(3, 11), (3, 12), (3, 13)])" >nul 2>&1 && set "found=%%~p"
)
if not defined found (
    echo matchreel needs Python 3.11, 3.12 or 3.13, so install one from python.org and try again. 1>&2
    exit /b 1
)
%found% "%~dp0launch.py" %*
