"""One build of frogai against another at equal time.

    python -m benchmarks.versus bullfrogs c8f1619 --seconds 0.02 --games 400
    python -m benchmarks.versus bullfrogs main --players 4 --lineup new,old,old,old
    python -m benchmarks.versus cosmic-frog /opt/old/bin/python --players 4 --option teams=0,1,0,1

A build is a git ref, the Python of an installation, or `.` for this checkout. This checkout
referees, by its own rules, and the ladder deals, rotates the seats and works out the intervals.
"""
