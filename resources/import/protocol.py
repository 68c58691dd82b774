"""The lines that BeliefScope reads from standard output."""


class Refusal(Exception):
    """A failure whose message is a sentence for the user."""


def say(kind: str, text: str) -> None:
    print(f"{kind}: {' '.join(text.split())}", flush=True)


def progress(text: str) -> None:
    say("progress", text)


def warn(text: str) -> None:
    say("warning", text)


def reason(error: BaseException) -> str:
    lines = str(error).strip().splitlines() or [type(error).__name__]
    # TorchScript puts a traceback before the cause; others put advice for programmers after it.
    return (lines[-1] if "TorchScript interpreter" in lines[0] else lines[0]).rstrip(". ")


def some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (", ..." if len(names) > 3 else "")
