version: v2
inputs:
  - directory: ../../proto
plugins:
  - local: protoc-gen-es
    out: generated
    opt: target=ts
