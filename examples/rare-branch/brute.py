print("Yes" if "pebble" in input() else "No")
