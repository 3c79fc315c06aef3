"""What reports are made of: tables, charts, and pages in one file with no script."""
