# saywhy's process holds the model and answers the actions. `saywhy rasa run` sets both variables.
action_endpoint:
  url: ${SAYWHY_ACTIONS_URL}/webhook
  headers:
    Authorization: Bearer ${SAYWHY_ACTIONS_TOKEN}

tracker_store:
  type: components.stores.RecentTrackerStore
  senders: 2000
  turns: 5

lock_store:
  type: components.stores.QueueLockStore
