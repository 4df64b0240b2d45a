apiVersion: v2
name: screenmine
description: Task mining that learns why an operator goes each way, as eight services behind a gRPC API
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
