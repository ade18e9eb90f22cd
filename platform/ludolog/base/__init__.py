"""What every layer needs: files, settings, payloads, workers and errors."""
