# What the launcher and its build share. Sourced in the root of a checkout or an archive, which $root names.

# An archive may be read-only, so its caches go with the user's.
if [ -f lib/version ]; then
  read -r version <lib/version
  jars=$root/lib
  built=${XDG_CACHE_HOME:-${HOME-}/.cache}/wavesmith/$version
else
  version=
  jars=$root/target/launcher
  built=$jars
fi

java=${JAVA_HOME:+$JAVA_HOME/bin/java}
search=$PATH:
while [ -z "$java" ] && [ -n "$search" ]; do
  if [ -f "${search%%:*}/java" ] && [ -x "${search%%:*}/java" ]; then java=${search%%:*}/java; fi
  search=${search#*:}
done
if [ ! -x "$java" ]; then
  echo "wavesmith: error: no java${JAVA_HOME:+ in $JAVA_HOME/bin}; set JAVA_HOME to a JDK, version 17 or later" >&2
  exit 2
fi

# In the C locale the JVM cannot open a file whose name is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX)
  unset LC_ALL LC_CTYPE
  export LANG=C.UTF-8
  ;;
esac

# The uncompressed library jar comes first, and the runnable one supplies its dependencies. They go
# on the boot class path too, whose archived classes load without their jar being opened.
class_path=$jars/wavesmith-library.jar:$jars/wavesmith.jar
case $jars in *:*)
  echo "wavesmith: error: Java cannot run from $root, because of the colon; rename that folder" >&2
  exit 2
  ;;
esac

# -Xlog:disable keeps the JVM's warnings, such as that of a stale archive, off standard output.
# A large input goes straight to the old generation, so that no collection copies it.
java_flags='-Xlog:disable -XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xss64m -XX:PretenureSizeThreshold=4m'

# Moving the start-up cache to a random address, as some JDKs do, takes a sixth of a small run.
java_flags="$java_flags -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0"

# Most runs last under a second, so loops are compiled early. Only Linux has the huge pages.
java_flags="$java_flags -XX:Tier3BackEdgeThreshold=5000 -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages"

# From JDK 24 on, the libraries for MessagePack and zstd would cause a warning.
java_flags="$java_flags -Dsun.misc.unsafe.memory.access=allow"

# llc keeps most of what it allocates, so it puts off its first collection. It also spreads its time
# over thousands of methods, and waits for the compiler unless that does less for each.
llc_flags="$java_flags -XX:InitialRAMPercentage=5 -XX:NewRatio=1 -XX:C1MaxInlineSize=20
  -XX:-RangeCheckElimination -XX:-UseLoopInvariantCodeMotion"

# The other tools keep little, and memory that is used again is cheaper than fresh pages.
java_flags="$java_flags -Xmn16m"

# Whether the last build was made in this place and is newer than all that it read. That list holds
# the directories too, whose times change when a file is added or removed.
is_built() {
  [ -z "$version" ] || return 0
  [ -f target/launcher/inputs ] && [ -f target/launcher/wavesmith.jar ] || return 1
  . ./target/launcher/inputs
  [ "$built_in" = "$root" ] || return 1
  for input in $inputs; do
    if [ "$input" -nt target/launcher/inputs ]; then return 1; fi
  done
}

# Sets $cache to the folder of the start-up cache for this JVM and these jars, and $cache_flag to what
# makes the JVM use it. A folder links to both, and has a file with the JVM's time, to notice an update.
find_cache() {
  for cache in "$built"/jvm-*; do
    if [ "$cache/java" -ef "$java" ] && [ "$cache/jars" -ef "$jars" ] &&
      [ ! "$cache/time" -nt "$java" ] && [ ! "$cache/time" -ot "$java" ]; then
      cache_flag=-Xshare:auto
      if [ -f "$cache/wavesmith.jsa" ]; then cache_flag=-XX:SharedArchiveFile=$cache/wavesmith.jsa; fi
      if [ -f "$cache/wavesmith.aot" ]; then cache_flag=-XX:AOTCache=$cache/wavesmith.aot; fi
      return 0
    fi
  done
  cache=
  return 1
}

is_ready() {
  cache=
  is_built && find_cache
}
