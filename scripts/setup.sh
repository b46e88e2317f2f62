# Sourced by scripts/run and scripts/test: makes .venv match uv.lock, starting from a bare Python 3.11+.
# Everything goes to standard error, so that `scripts/run ... --json` prints JSON alone.

venv="$root/.venv"

find_python() {
    for name in python3 python3.11 python3.12 python3.13 python3.14 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "Hegemon needs Python 3.11 or newer on the PATH: https://www.python.org/downloads/" >&2
    return 1
}

# set_up NAME [uv sync flags]: does nothing while the stamp called NAME matches the lock and this folder.
set_up() {
    stamp="$venv/.ready-$1"
    shift
    wanted="$root $(cat "$root/uv.lock" "$root/pyproject.toml" | cksum)"
    if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Setting up $venv ..."
    if ! "$venv/bin/uv" --version >/dev/null 2>&1; then
        python=$(find_python)
        if ! "$python" -m venv --clear "$venv"; then
            echo "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
            return 1
        fi
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check uv
    fi
    VIRTUAL_ENV="$venv" "$venv/bin/uv" sync --quiet --active --frozen --inexact --compile-bytecode \
        --project "$root" --python "$venv/bin/python" "$@"
    echo "$wanted" >"$stamp"
} >&2
