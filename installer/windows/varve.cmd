@echo off
rem The command of an installed Varve.
"%~dp0..\runtime\bin\java.exe" "@%~dp0..\app\jvm.options" %VARVE_JAVA_OPTS% -cp "%~dp0..\app\*" dev.varve.app.Main %*
