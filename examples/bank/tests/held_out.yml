# Synthetic, model-written messages. Nothing is trained or tuned on them.
version: "3.1"
nlu:
  - intent: greet
    examples: |
      - hello
      - Hi there, good day
      - heyy
      - morning!
      - good afternoon, is somebody here
      - hii
      - Greetings
      - hey how are you
      - hello bank assistant
      - evening all
  - intent: goodbye
    examples: |
      - goodbye
      - ok bye then
      - see ya
      - I have to go now
      - good night
      - byee
      - that's everything, signing off
      - Until next time
      - enjoy the rest of your day, bye
      - i close the chat
  - intent: thanks
    examples: |
      - thank you
      - thanks so much!
      - cheers
      - thanx
      - I really appreciate your help
      - great, thanks for sorting it
      - thank you for the informations
      - ta very much
      - very kind of you
      - thanks a million
  - intent: affirm
    examples: |
      - yeah
      - Yes, that's correct
      - yup
      - ok
      - please go ahead
      - absolutely
      - sure thing
      - yes i want
      - exactly
      - yes do it
  - intent: deny
    examples: |
      - no thanks
      - No, that's not right
      - nope not that
      - i'd rather not
      - no way
      - not at the moment
      - nno
      - No I don't
      - incorrect
      - no is not this
  - intent: check_balance
    examples: |
      - what is my account balance
      - how much have i got left
      - balance check
      - Could you show me the total in my savings?
      - chek my balanse
      - tell me please how much money I am having
      - Before I go shopping I'd like to see how much is in there
      - am I in credit or in the red
      - current acct bal
      - how much is available in my account today
  - intent: card_declined
    examples: |
      - why was my card declined
      - Why has my card been rejected?
      - my card got refused at the till
      - payment declined, why??
      - why my card is not working in shop
      - I was booking flights and it said the card was declined by the issuer
      - card decliend again
      - how come my card didn't go through
      - atm says transaction denied
      - Why do you keep declining my card payments?
  - intent: lost_card
    examples: |
      - I've lost my debit card
      - card stolen
      - my card is missing please block it
      - Got home from a night out and my card's not in my pocket
      - somebody steal my card
      - misplaced my credit card
      - lost walet with my card inside
      - what do I do if my card has been nicked
      - report lost card
      - I was pickpocketed, stop my card
  - intent: transfer_money
    examples: |
      - send money
      - transfer 120 to my brother
      - I need to move money into my current account
      - How can I pay someone at a different bank?
      - make a trasnfer
      - please to send 300 for my mother
      - The plumber gave me his account number and I need to pay him
      - move 40 to savings
      - can i do an international transfer
      - want to send funds to a friend
  - intent: open_account
    examples: |
      - I want a new current account
      - open savings
      - how can I set up an account with you
      - opne an account
      - is possible to make savings account for me
      - My partner and I would like to open an account together
      - apply for current account
      - I'm not a customer yet, how do I sign up?
      - thinking of starting a savings account for a house deposit
      - can i open an account from my phone
  - intent: opening_hours
    examples: |
      - when are you open
      - What time do you shut on Fridays?
      - branch hours
      - is the bank open right now
      - open on weekends?
      - at what time opens the office
      - wat time do u close
      - I'd like to pop in on Monday morning, when do the doors open?
      - are branches closed on new year's day
      - any late opening this week
  - intent: talk_to_agent
    examples: |
      - real person please
      - Let me speak to an adviser
      - human
      - i dont want to chat with a robot
      - connect me to an agnet
      - I need speak with employee of bank
      - Could a member of staff take over this chat?
      - get me your supervisor
      - operator pls
      - can I talk to someone on your team
  - intent: loan_status
    examples: |
      - what's the status of my loan application
      - Is there a decision on my loan yet?
      - loan update pls
      - still waiting to hear about my loan
      - how far along is my loan application
      - did my laon get approved
      - I send loan application two weeks before, it is finished?
      - Just checking whether you've looked at the loan I applied for
      - is my loan still pending
      - where are we with my home improvement loan
