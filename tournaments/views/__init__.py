"""The pages. A view fetches and authorises in one call, calls one action, and renders."""
