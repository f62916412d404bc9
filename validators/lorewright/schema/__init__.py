"""JSON Schemas: loading them safely, explaining failures, and finding `x-ref`."""
