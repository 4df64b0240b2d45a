version: v2
modules:
  - path: protos
lint:
  use: [STANDARD, COMMENTS]
  # Google's API guide has a method return the resource itself.
  except: [RPC_REQUEST_RESPONSE_UNIQUE, RPC_RESPONSE_STANDARD_NAME]
breaking:
  use: [FILE]
