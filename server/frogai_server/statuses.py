"""The status that each failure gets, on any transport."""

from google.rpc.error_details_pb2 import BadRequest
from google.rpc.status_pb2 import Status
from grpc import StatusCode

from frogai._base.errors import FrogaiError, InvalidInputError, WrongMomentError


class BusyError(FrogaiError):
    """The server has no room for another call."""


class UnauthenticatedError(FrogaiError):
    """The call lacks the server's token."""


_CODES = {
    InvalidInputError: StatusCode.INVALID_ARGUMENT,
    WrongMomentError: StatusCode.FAILED_PRECONDITION,
    BusyError: StatusCode.RESOURCE_EXHAUSTED,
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
            message=str(error) if code else "the server failed; its log has the cause",
        )
        if isinstance(error, InvalidInputError):
            violation = BadRequest.FieldViolation(field=error.field, description=error.cause)
            self.status.details.add().Pack(BadRequest(field_violations=[violation]))
