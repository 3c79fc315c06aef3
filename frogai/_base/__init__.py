"""What any program needs: errors, seeds, cores, files, protobuf as data, and child processes."""
