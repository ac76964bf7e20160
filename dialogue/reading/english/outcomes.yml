# Pairs of opposite outcomes. Where a class or the target is called by one of these words, the rest of its side name it
# too, and with two classes the other side names the other class. `usually` is for a model whose classes have no such
# name: the first side is then the preferred class.
approval:
  usually: true
  sides:
    - >-
      approve, approval, accept, acceptance, grant, eligible, eligibility, qualify, creditworthy, good risk, good credit risk,
      green light, successful, get loan, got loan, getting loan, given loan, give loan, get yes, be yes, say yes, said yes,
      to yes, into yes, get through, got through, go through, gone through, went through, lend me money, lend him money,
      lend her money, over line, next round, all clear, clean bill of health, out of danger, get money, receive money, receive loan
    - >-
      decline, reject, rejection, deny, denial, refuse, refusal, turn down, turn away, ineligible, unsuccessful, disapprove,
      bad risk, bad credit risk, knocked back, say no, said no, get no, got no
survival:
  sides:
    - survive, survival, survivor, alive, live, make it out, made it, rescued, be saved, saved him, saved her, save him, save her
    - die, died, dying, dead, death, perish, drown, deceased, killed
repayment:
  sides:
    - repaid, creditworthy, good risk
    - default, defaulter, charged off, bad risk
churn:
  sides:
    - stay, retain, retention, loyal, remain
    - churn, churner, leave, attrition, exit, quit
fraud:
  sides:
    - legitimate, legit, genuine
    - fraud, fraudulent, flagged, suspicious
spam:
  sides:
    - ham, legitimate
    - spam, junk
tumour:
  sides:
    - benign, harmless, noncancerous
    - malignant, malignancy, cancer, cancerous
illness:
  sides:
    - healthy
    - disease, diseased, sick, ill, diabetes, diabetic, stroke
test:
  sides:
    - pass
    - fail, failure
hiring:
  sides:
    - hire, shortlist, admit, admission, get job, got job
    - reject, rejection, turn down
