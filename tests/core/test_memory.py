"""The free memory is the least that the machine and every control group leave."""

import pytest

from pukeko.core.runtime.memory import free_memory

V1 = {
    "memory.limit_in_bytes": "9000",
    "memory.usage_in_bytes": "5000",
    "memory.stat": "cache 900\ntotal_inactive_file 300\ntotal_active_file 200",
}
V2 = {
    "memory.max": "9000",
    "memory.current": "5000",
    "memory.stat": "anon 4500\ninactive_file 300\nactive_file 200",
}
UNCAPPED = V2 | {"memory.max": "max"}


def machine(root, listing, groups):
    files = {f"sys/fs/cgroup/{g}/{name}": text for g in groups for name, text in groups[g].items()}
    for name, text in (files | {"proc/self/cgroup": listing}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n")
    return root


@pytest.mark.parametrize(
    ("listing", "groups"),
    [
        ("0::/", {".": V2}),
        ("0::/pod/job", {"pod": V2, "pod/job": UNCAPPED}),
        ("5:cpu:/\n4:memory:/job\n0::/", {"memory/job": V1}),
        ("4:memory:/docker/known-only-to-the-host", {"memory": V1}),
    ],
)
def test_a_containers_cap_is_seen(tmp_path, listing, groups):
    assert free_memory(machine(tmp_path, listing, groups)) == 4500


def test_without_a_cap_it_is_the_machines(tmp_path):
    assert free_memory(tmp_path) > 10**6
    assert free_memory(machine(tmp_path, "0::/job", {"job": UNCAPPED, "other": V2})) > 10**6
