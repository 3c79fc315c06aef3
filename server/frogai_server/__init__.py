"""The server behind `frogai serve`. A call passes down this list, and `server` assembles it.

transports/   gRPC and HTTP: each turns its own kind of request into a `Call` and some bytes
dispatcher    what every call gets: the token check, a place to run, a status and a log line
handlers/     what each method does, in any game
scheduling/   the cores, their queue, and the threads that search
"""
