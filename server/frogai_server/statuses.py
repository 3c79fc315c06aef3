"""The gRPC status that each failure gets."""

import grpc
from google.rpc.error_details_pb2 import BadRequest
from google.rpc.status_pb2 import Status
from grpc_status import rpc_status

from frogai._base.errors import FrogaiError, InvalidInputError, WrongMomentError


class BusyError(FrogaiError):
    """The server has no room for another call."""


class UnauthenticatedError(FrogaiError):
    """The call lacks the server's token."""


_CODES = {
    InvalidInputError: grpc.StatusCode.INVALID_ARGUMENT,
    WrongMomentError: grpc.StatusCode.FAILED_PRECONDITION,
    BusyError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    UnauthenticatedError: grpc.StatusCode.UNAUTHENTICATED,
}


def status_of(error: Exception) -> grpc.Status:
    """An error that was not raised on purpose is INTERNAL, and its text stays in the log."""
    code = next((code for kind, code in _CODES.items() if isinstance(error, kind)), None)
    status = Status(
        code=(code or grpc.StatusCode.INTERNAL).value[0],
        message=str(error) if code else "the server failed; its log has the cause",
    )
    if isinstance(error, InvalidInputError):
        violation = BadRequest.FieldViolation(field=error.field, description=error.cause)
        status.details.add().Pack(BadRequest(field_violations=[violation]))
    converted: grpc.Status = rpc_status.to_status(status)
    return converted
