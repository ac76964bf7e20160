# Sourced by the other scripts. `environment [uv options]` installs the checkout into .venv and puts that on PATH.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

find_python() {
    for candidate in python3 python3.11 python3.12 python3.13 python3.14 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "saywhy needs Python 3.11 or newer, and there is none on PATH." >&2
    return 1
}

environment() {
    local venv=$checkout/.venv python
    if [[ ! -x $venv/bin/uv ]]; then
        python=$(find_python)
        echo "Making an environment in $venv ..." >&2
        "$python" -m venv "$venv"
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --constraint "$checkout/constraints.txt" uv
    fi
    export PATH=$venv/bin:$PATH
    (cd "$checkout" && uv pip install --quiet --python .venv --constraint constraints.txt \
        --requirement pyproject.toml --editable . "$@")
}
