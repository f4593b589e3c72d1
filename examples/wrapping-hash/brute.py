print("Same" if input() == input() else "Different")
