"""What each screen shows and does. A front end draws its models and sends it intents."""
