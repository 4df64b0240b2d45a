"""The protobuf messages, generated from protos/screenmine/v1 when the package is built."""
