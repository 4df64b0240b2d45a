version: v2
modules:
  - path: protos
lint:
  use: [STANDARD, COMMENTS]
  # Google's API guide has a method return the resource itself.
  except: [RPC_REQUEST_RESPONSE_UNIQUE, RPC_RESPONSE_STANDARD_NAME]
breaking:
  use: [FILE]
  # The release in protos/released.binpb had no package options.
  except: [FILE_SAME_CSHARP_NAMESPACE, FILE_SAME_JAVA_MULTIPLE_FILES, FILE_SAME_JAVA_PACKAGE]
