# An example to copy: callers from outside come through a Gateway of yours, whose listener has the public certificate.
route:
  enabled: true
  parentRefs:
    - {name: public, namespace: gateways, sectionName: https}
  host: screenmine.example.com
  controllerNamespace: envoy-gateway-system
