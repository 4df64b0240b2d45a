"""What `helm test` runs: mines a log on the services as a tenant of its own, and leaves nothing behind."""

import sys
from uuid import uuid4

import screenmine
from screenmine.client import Client
from screenmine.cluster.bucket import Bucket
from screenmine.cluster.settings import BucketSettings
from screenmine.cluster.tokens import Tokens
from screenmine.v1.mining_service_pb2 import DeleteRecordingRequest, ListRecordingsRequest
from screenmine.v1.token_service_pb2 import SCOPE_MINING, CreateTokenRequest


def main(log: str) -> None:
    tokens, tenant = Tokens(Bucket.connect(BucketSettings.load())), f"test-{uuid4().hex}"
    token = tokens.create(tenant, CreateTokenRequest(scope=SCOPE_MINING, note="helm test"))
    try:
        with Client(token=token.secret) as client:
            try:
                result = screenmine.mine(log, host=client)
            finally:
                for recording in client.listed(ListRecordingsRequest()):
                    client.call(DeleteRecordingRequest(name=recording.name))
    finally:
        tokens.revoke(tenant, token.name)
    rules = [rule for decision in result.decisions if decision.explained for rule in decision.rules]
    if not rules:
        raise SystemExit("The job succeeded, but explained no decision.")
    for rule in rules:
        print(f"{rule.branch}, if {rule.text}")


if __name__ == "__main__":
    main(sys.argv[1])
