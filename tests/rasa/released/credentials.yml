# The channels that `saywhy rasa run` opens. Add any of Rasa's others here.
components.rest.TextRestInput:  # Rasa's REST channel, at /webhooks/rest/webhook
