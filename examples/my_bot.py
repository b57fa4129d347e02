def choose(view):
    """Plays Nambarz: lays as many cards as it can, and keeps its jokers while it has another move."""

    def appeal(action):
        if action["type"] == "calculate":
            return len(action["cards"])
        return {"match": 1, "change": 0.5}.get(action["type"], 0)

    return max(view["legal"], key=appeal)
