import pytest
import support
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def short_list(monkeypatch):
    """`support.gridsiege` and `support.check` then run tests/short_list.py."""
    script = str(support.ROOT / "tests" / "short_list.py")
    monkeypatch.setattr(support, "COMMAND", [support.COMMAND[0], script])
