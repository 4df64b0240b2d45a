# An example to copy: Amazon S3 through a role of the service account (IRSA), with no stored keys.
s3:
  url: https://s3.eu-west-1.amazonaws.com
  bucket: task-mining
  identity: web-identity

serviceAccount:
  annotations:
    eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/screenmine

networkPolicy:
  # The addresses of your VPC's endpoints for S3 and STS.
  egress:
    - to:
        - ipBlock: {cidr: 192.0.2.0/24}
      ports:
        - {port: 443}
