# Synthetic, model-written messages for an assistant's own intents.
greet:
- hi
- hello
- hey there
- good morning
- hiya
- good evening
bye:
- bye
- goodbye
- see you
- that's all
- bye for now
thanks:
- thanks
- thank you
- cheers
- thanks a lot
affirm:
- 'yes'
- yeah
- yes please
- sure
- ok
- yep
- go ahead
deny:
- 'no'
- nope
- no thanks
- not now
- nah
price:
- how much is the Golf
- what does a Fiesta cost
- price of the Corolla
- is the Civic under 15000
- what's your cheapest car
- can I get a discount
- how much for a used Golf
- why is the Civic so expensive
- what's the price
test_drive:
- book a test drive
- I want to try the Golf
- can I test drive a Civic
- test drive on Monday
- can I drive the Fiesta on Friday
- I'd like to try a car
- arrange a test drive
- take the Corolla for a spin
warranty:
- why was my warranty claim rejected
- is the clutch covered
- how long is the warranty
- my warranty claim was refused
- make a warranty claim
- does the guarantee cover the battery
- what does the warranty include
- extend my warranty
trade_in:
- what is my old car worth
- do you take trade ins
- can I part exchange
- value my car
- why is my trade in offer so low
- I want to sell my car
- does mileage affect my trade in
- trade in my van
hours:
- when are you open
- opening hours
- are you open on Sunday
- what time do you close
- where is the showroom
- what's your address
delivery:
- where is my car
- when will my car arrive
- why is my delivery late
- has my order shipped
- change my delivery date
- can you deliver to my home
- delivery status
human:
- talk to a person
- I want a human
- call me back
- get me a salesperson
- I want to complain
- let me speak to the manager
finance_status:
- has my finance been decided
- check my finance application
- finance status
- any news on my car finance
- look up my application
- did my finance go through
payment:
- when is my next payment
- change my direct debit
- I missed a payment
- can I pay off early
- my card payment was declined
- how do I pay the deposit
- update my bank details
inform:
- Golf
- Civic
- the Fiesta
- Corolla
- Monday
- Friday
- on Tuesday
- Saturday please
- '1001'
- '2002'
- it is 3003
logout:
- log out
- sign me out
- sign out
