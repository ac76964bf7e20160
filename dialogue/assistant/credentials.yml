# The channels that `saywhy rasa run` opens. Add any of Rasa's others here.
rest:
