.PHONY: protos
protos:
	.venv/bin/python -m grpc_tools.protoc -Iprotos --python_out=services --pyi_out=services protos/screenmine/v1/*.proto
