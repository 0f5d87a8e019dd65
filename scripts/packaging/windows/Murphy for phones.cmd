@echo off
rem Also lets in the phones on this network, and shows a QR code for each page.
call "%~dp0Murphy.cmd" --lan
