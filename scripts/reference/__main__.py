from scripts.reference import FOLDER, pages

fresh = pages()
FOLDER.mkdir(exist_ok=True)
for path in FOLDER.glob("*.md"):
    if path.name not in fresh:
        path.unlink()
for name, text in fresh.items():
    (FOLDER / name).write_text(text, "utf-8", newline="\n")
print(f"Wrote {len(fresh)} pages in {FOLDER}.")
