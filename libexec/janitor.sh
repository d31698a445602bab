#!/bin/sh
# usage: janitor.sh FOLDER MARK
#
# Waits for its input to close, which happens however the runner ends, SIGKILL included. Then it ends the
# processes of one scope and removes the scope's folder, unless that holds a file named "keep".
#
# A process is the scope's if it has MARK in its environment, or is in a session that was started by one that
# FOLDER/processes lists.
dir=$1
mark=$2
trap '' HUP INT TERM
while read -r _; do :; done
[ -e "$dir/keep" ] && exit 0

# Prints "pid session" for each. A session counts only if it held one in the last round ($1), or holds a process
# that is marked, or is listed with the same start time. Otherwise its id may have passed to a stranger.
members() {
  marked=$(grep -lzxF -e "$mark" /proc/[0-9]*/environ 2>/dev/null | cut -d/ -f3)
  cat /proc/[0-9]*/stat 2>/dev/null | MARKED=$marked BEFORE=$1 LISTED=$dir/processes awk '
    BEGIN {
      while ((getline < ENVIRON["LISTED"]) > 0) started[$1] = $2
      for (i = split(ENVIRON["MARKED"], ids); i > 0; i--) marked[ids[i]] = 1
      for (i = split(ENVIRON["BEFORE"], ids); i > 0; i -= 2) if (ids[i] in started) ours[ids[i]] = 1
    }
    {
      pid = $1
      sub(/.*\) /, "")
      if ($1 == "Z" || pid + 0 <= 1) next
      session[pid] = $4
      if (($4 in started) && ((pid in marked) || ((pid in started) && started[pid] == $20))) ours[$4] = 1
    }
    END { for (pid in session) if ((pid in marked) || (session[pid] in ours)) print pid, session[pid] }'
}

# About a second to end politely: Xvfb removes its socket, and the app may have helpers of its own to stop.
round=0
found=$(members "")
while [ -n "$found" ] && [ "$round" -lt 200 ]; do
  echo "$found" | while read -r pid _; do
    if [ "$round" -eq 0 ]; then
      kill -s TERM "$pid" && kill -s CONT "$pid"
    elif [ "$round" -gt 30 ]; then
      kill -s KILL "$pid"
    fi
  done 2>/dev/null
  round=$((round + 1))
  sleep 0.02
  found=$(members "$found")
done

rm -rf -- "$dir" 2>/dev/null || { chmod -R u+rwx -- "$dir" && rm -rf -- "$dir"; }
