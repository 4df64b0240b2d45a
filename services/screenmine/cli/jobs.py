"""`screenmine jobs`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from screenmine.cli import _options as flags
from screenmine.cli._servers import Server, client
from screenmine.cli._terminal import as_dict, progress, say, say_json

if TYPE_CHECKING:
    from screenmine.v1.mining_service_pb2 import Job

app = typer.Typer(help="Look after the jobs on the services.")

Name = Annotated[str, typer.Argument(metavar="JOB", help="A job's name, as `jobs list` gives it.")]


@app.command("list")
def list_jobs(as_json: flags.AsJson = False, server: Server = None) -> None:
    """List the jobs, the newest last."""
    from screenmine.v1.mining_service_pb2 import ListJobsRequest

    with client(server) as services:
        jobs = sorted(services.listed(ListJobsRequest()), key=lambda job: job.create_time.ToNanoseconds())
    if as_json:
        say_json([as_dict(job) for job in jobs])
        return
    for job in jobs:
        _say_job(job)


@app.command()
def create(
    recording: Annotated[str, typer.Argument(metavar="RECORDING", help="A name from `recordings list`.")],
    server: Server = None,
) -> None:
    """Start to mine a recording that is on the services, by the default methods. Print the job's name."""
    from screenmine.v1.mining_service_pb2 import CreateJobRequest

    with client(server) as services:
        say(services.call(CreateJobRequest(parent=recording)).name)


@app.command()
def fetch(name: Name, out: flags.Out = Path("result"), server: Server = None) -> None:
    """Wait for a job, and write its result folder."""
    from screenmine.runtime import results

    results.prepare(out)
    with client(server) as services, progress() as watch:
        results.write(out, services.wait(name, watch).files)
    say(f"The report is {out / 'report.html'}")


@app.command()
def publish(
    name: Name,
    routine: Annotated[str, typer.Argument(help="The name for robots to use, such as routines/claims.")],
    server: Server = None,
) -> None:
    """Publish a job's routine, which then outlives the job."""
    from screenmine.v1.routine_service_pb2 import PublishRoutineRequest

    with client(server) as services:
        published = services.call(PublishRoutineRequest(name=routine, job=name))
    say(f"Published {published.name} as revision {published.revision}")


@app.command()
def cancel(name: Name, server: Server = None) -> None:
    """Stop a job."""
    from screenmine.v1.mining_service_pb2 import CancelJobRequest

    with client(server) as services:
        _say_job(services.call(CancelJobRequest(name=name)))


@app.command()
def delete(name: Name, server: Server = None) -> None:
    """Erase a job and its result. `recordings delete` erases the screenshots too."""
    from screenmine.v1.mining_service_pb2 import DeleteJobRequest

    with client(server) as services:
        services.call(DeleteJobRequest(name=name))
    say(f"Erased {name}")


def _say_job(job: Job) -> None:
    from screenmine.v1.mining_service_pb2 import JobState

    state = JobState.Name(job.state).removeprefix("JOB_STATE_").lower()
    created = f"{job.create_time.ToDatetime():%Y-%m-%d %H:%M} UTC"
    say(f"{job.name}  {created}  {state}  {job.error.message}".rstrip())
