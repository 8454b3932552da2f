"""Results that take too long for a Frame to wait for. A view names those it needs, and they arrive later."""
