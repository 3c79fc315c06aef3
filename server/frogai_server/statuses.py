"""The status that each failure gets, on any transport."""

from typing import Any

from google.rpc.error_details_pb2 import BadRequest
from google.rpc.status_pb2 import Status
from grpc import StatusCode

from frogai._base.errors import FrogaiError, InvalidInputError, WrongMomentError


class BusyError(FrogaiError):
    """The server has no room for another call."""


class StoppingError(FrogaiError):
    """The server is stopping, and has no time left for a search."""


class UnauthenticatedError(FrogaiError):
    """The call lacks the server's token."""


_LARGEST_DETAILS = 4096  # bytes; gRPC's clients drop a status whose trailers are over 8 KiB
_CODES = {
    InvalidInputError: StatusCode.INVALID_ARGUMENT,
    WrongMomentError: StatusCode.FAILED_PRECONDITION,
    BusyError: StatusCode.RESOURCE_EXHAUSTED,
    StoppingError: StatusCode.UNAVAILABLE,
    UnauthenticatedError: StatusCode.UNAUTHENTICATED,
}


class FailedCallError(Exception):
    """What the caller is told of an error.

    One that was not raised on purpose is INTERNAL, and its text stays in the log.
    """

    def __init__(self, error: Exception) -> None:
        code = next((code for kind, code in _CODES.items() if isinstance(error, kind)), None)
        self.code = code or StatusCode.INTERNAL
        self.status = Status(
            code=self.code.value[0],
            message=summary_of(error) if code else "the server failed; its log has the cause",
        )
        if isinstance(error, InvalidInputError):
            self.status.details.add().Pack(_violations(error))


def summary_of(error: Exception) -> str:
    if isinstance(error, InvalidInputError) and len(error.faults) > 1:
        return f"{error.faults[0]} (and {len(error.faults) - 1} more)"
    return str(error)


def _violations(error: InvalidInputError) -> Any:
    details = BadRequest()
    for field, cause in error.faults:
        details.field_violations.add(field=field, description=cause)
        if details.ByteSize() > _LARGEST_DETAILS:
            break
    return details
