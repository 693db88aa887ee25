@echo off
rem Finds a Python for launch.py, which sets up .venv on first use and runs matchreel.
setlocal
set found=
call :try py -3.13
call :try py -3.12
call :try py -3.11
call :try python
if not defined found goto missing
%found% "%~dp0launch.py" %*
exit /b %errorlevel%

:missing
echo matchreel needs Python 3.11, 3.12 or 3.13, so install one from python.org and try again. 1>&2
exit /b 1

:try
if defined found exit /b
%* -S -c "import sys; sys.exit(sys.version_info[:2] not in [(3, 11), (3, 12), (3, 13)])" >nul 2>nul
if %errorlevel% equ 0 set found=%*
exit /b
