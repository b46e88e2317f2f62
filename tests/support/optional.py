"""The words that give away each optional system."""

MENTIONS = {
    "kits": r"\bkits?\b|armour(y|ies)",
    "nobles": r"noble|famil(y|ies)|favour",
    "captives": r"captive|ransom",
    "razing": r"\braz(e|ed|ing)\b",
    "spies": r"\bsp(y|ies)\b|espionage|sabotage",
    "events": r"random event|incident|dilemma|fortune",
    "barbarians": r"barbarian|maraud",
    "ambitions": r"ambition",
    "quests": r"\bquests?\b",
    "subjects": r"vassal|tribut|overlord|\bsubjects?\b|submi",
}
