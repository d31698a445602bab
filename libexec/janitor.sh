#!/bin/sh
# usage: janitor.sh FOLDER MARK
#
# Waits for its input to close, which happens however the runner ends, SIGKILL included. Then it ends the
# processes of one scope and removes the scope's folder, unless that holds a file named "keep".
#
# A process is the scope's if it has MARK in its environment, or is in a session that FOLDER/sessions lists.
dir=$1
mark=$2
trap '' HUP INT TERM
while read -r _; do :; done
[ -e "$dir/keep" ] && exit 0

# A listed session counts only while its leader is the process that was started (the start times agree), or
# it holds a process known to be ours. Otherwise its id may have passed to a stranger.
members() {
  marked=$(grep -lzxF -e "$mark" /proc/[0-9]*/environ 2>/dev/null | cut -d/ -f3)
  cat /proc/[0-9]*/stat 2>/dev/null | MARKED="$marked $1" SESSIONS="$dir/sessions" awk '
    BEGIN {
      count = split(ENVIRON["MARKED"], ids)
      for (i = 1; i <= count; i++) marked[ids[i]] = 1
      while ((getline < ENVIRON["SESSIONS"]) > 0) started[$1] = $2
    }
    {
      pid = $1
      sub(/.*\) /, "")
      if ($1 == "Z") next
      session[pid] = $4
      if (($4 in started) && ((pid in marked) || (pid == $4 && started[pid] == $20))) ours[$4] = 1
    }
    END { for (pid in session) if (pid + 0 > 1 && ((pid in marked) || (session[pid] in ours))) print pid }'
}

# One second to end politely: Xvfb removes its socket, and the app may have helpers of its own to stop.
round=0
pids=$(members "")
while [ -n "$pids" ] && [ "$round" -lt 200 ]; do
  for pid in $pids; do
    if [ "$round" -eq 0 ]; then
      kill -s TERM "$pid" && kill -s CONT "$pid"
    elif [ "$round" -gt 40 ]; then
      kill -s KILL "$pid"
    fi
  done 2>/dev/null
  round=$((round + 1))
  sleep 0.02
  pids=$(members "$pids")
done

rm -rf -- "$dir" 2>/dev/null || { chmod -R u+rwx -- "$dir" && rm -rf -- "$dir"; }
