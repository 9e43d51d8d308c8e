@echo off
rem Runs Wavesmith on Windows, from an unpacked archive or from a checkout after "mvn package".
rem There are no blocks in parentheses, which a path such as "Program Files (x86)" could end.
setlocal DisableDelayedExpansion
set "WAVESMITH_JAR=%~dp0..\lib\wavesmith.jar"
if not exist "%WAVESMITH_JAR%" set "WAVESMITH_JAR=%~dp0..\core\target\wavesmith.jar"
if not exist "%WAVESMITH_JAR%" goto no_jar

set "WAVESMITH_JAVA=java"
if not defined JAVA_HOME goto run
rem Some people put quotes in the variable.
set "WAVESMITH_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not exist "%WAVESMITH_JAVA%" goto no_java

:run
rem The classic console shows escape sequences as text, so colours need --color.
"%WAVESMITH_JAVA%" -Xlog:disable -XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xss64m ^
  -Dsun.misc.unsafe.memory.access=allow -Dwavesmith.terminal=false %WAVESMITH_JAVA_OPTS% -jar "%WAVESMITH_JAR%" %*
exit /b %ERRORLEVEL%

:no_jar
echo wavesmith: error: there is no jar yet; run "mvn package" in the checkout 1>&2
exit /b 2

:no_java
echo wavesmith: error: no java in JAVA_HOME; set it to a JDK, version 17 or later 1>&2
exit /b 2
