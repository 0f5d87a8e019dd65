@echo off
rem Opens the referee's page in a browser. The game is saved in this folder.
title Murphy
if not exist "%~dp0murphy.exe" (
  echo Unpack the whole zip into a folder first: right-click it, and choose Extract All.
  pause
  exit /b 1
)
pushd "%~dp0"
"%~dp0murphy.exe" serve --open %*
if %errorlevel% equ 0 exit /b
echo If Murphy is open in another window, close that window and try again. The game is saved.
pause
