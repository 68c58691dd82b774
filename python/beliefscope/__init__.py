"""Shows what an image classifier is unsure of, and why.

    study = beliefscope.run(model, dataset, reference=validation)
    study.show()

The program runs as a separate process, so its libraries never meet your own torch.
"""

from beliefscope.commands import BeliefScopeError, InputError, UsageError, share_folder
from beliefscope.opening import analyze, run
from beliefscope.study import Figure, Study

__all__ = ["BeliefScopeError", "Figure", "InputError", "Study", "UsageError", "analyze", "run", "share_folder"]
