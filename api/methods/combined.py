"""All subjects in one class. Importing it declares every operation."""

from .agent import Agent
from .alerts import Alerts
from .channels import Channels
from .checking import Checking
from .digests import Digests
from .disputes import Disputes
from .documents import Documents
from .exploring import Exploring
from .figures import Figures
from .health import Health
from .installation import Installation
from .matrices import Matrices
from .panels import Panels
from .papers import Papers
from .queries import Queries
from .questions import Questions
from .researching import Researching
from .resolving import Resolving
from .sources import Sources
from .subscriptions import Subscriptions
from .tables import Tables
from .team import Team
from .vendors import Vendors
from .versions import Versions


class AllMethods(
    Agent,
    Alerts,
    Channels,
    Checking,
    Digests,
    Disputes,
    Documents,
    Exploring,
    Figures,
    Health,
    Installation,
    Matrices,
    Panels,
    Papers,
    Queries,
    Questions,
    Researching,
    Resolving,
    Sources,
    Subscriptions,
    Tables,
    Team,
    Vendors,
    Versions,
):
    """What the operator's `Evigraph` and a member's `Workspace` have in common."""
