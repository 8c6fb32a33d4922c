@echo off
rem Runs Varve from a checkout on Windows. It builds on first use, and again after --rebuild.
setlocal
set "root=%~dp0"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

if "%~1"=="--rebuild" goto build
if exist "%root%app\target\lib\varve-app-*.jar" goto run
:build
echo varve: building, which takes a minute or so... 1>&2
if exist "%root%app\target\lib" rmdir /s /q "%root%app\target\lib"
call mvn -B -q -f "%root%pom.xml" -Dquick -DskipTests -Plib package 1>&2 || exit /b 1
if "%~1"=="--rebuild" exit /b 0

:run
"%java%" "@%root%jvm.options" %VARVE_JAVA_OPTS% -cp "%root%app\target\lib\*" dev.varve.app.Main %*
