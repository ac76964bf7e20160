import pytest

from nlg.lexicon.labels import label_and_unit, looks_protected


@pytest.mark.parametrize(
    ("column", "label", "unit"),
    [
        ("RateAsPercentOfIncome", "rate as percent of income", None),
        ("IsActiveMember", "is active member", None),
        ("StreamingTV", "streaming TV", None),
        ("BILL_AMT1", "bill amount 1", None),
        ("loanpurpose", "loan purpose", None),
        ("CREDITSCORE", "credit score", None),
        ("hoursperweek", "hours per week", None),
        ("totalloanamt", "total loan amount", None),
        ("no_of_dependents", "number of dependents", None),
        ("Vehicle SubType", "vehicle subtype", None),
        ("bmi", "BMI", None),
        ("int_rate", "interest rate", None),
        ("int_plan", "int plan", None),
        ("max_temp", "maximum temperature", None),
        ("temp_worker", "temporary worker", None),
        ("2nd Flr SF", "second floor area", "sq ft"),
        ("Shed SF 2", "shed area 2", "sq ft"),
        ("wing length (mm)", "wing length", "mm"),
        ("months_lease_duration", "lease duration", "months"),
        ("AGE", "age", "years"),
        ("late_pmts_12m", "late payments in the last 12 months", None),
        ("logins_last_1w", "logins in the last week", None),
        ("height_10m", "height 10 m", None),
        ("tank_vol_m3", "tank volume", "m³"),
        ("glucose_mg_dl", "glucose", "mg/dL"),
        ("inlet_temp_c", "inlet temperature", "°C"),
        ("vitamin_c", "vitamin c", None),
        ("wait_mins", "wait", "minutes"),
        ("sick_days", "sick days", None),
        ("hrs_since_svc", "hours since service", None),
        ("annual_gas_kWh", "annual gas", "kWh"),
        ("wind_speed_ms", "wind speed", "m/s"),
        ("defects_per_350g", "defects per 350 g", None),
        ("OverTime", "overtime", None),
        ("vpn_flag", "VPN", None),
        ("BalanceGreaterOrEqualTo200", "balance of at least 200", None),
    ],
)
def test_a_name_is_put_into_words(column, label, unit):
    assert label_and_unit(column) == (label, unit)


@pytest.mark.parametrize(
    "column", ["mileage", "postcode", "discount", "creatinine", "carotenoid", "valour", "x1", "CO2", "pH", "RxTx"]
)
def test_whole_words_terms_of_art_and_symbols_are_left_alone(column):
    assert label_and_unit(column) == (column, None)


def test_a_protected_trait_is_seen_however_its_name_is_written():
    assert all(map(looks_protected, ["maritalstatus", "CustomerAge", "customerage", "NATIVE-COUNTRY"]))
    assert not any(map(looks_protected, ["mileage", "average", "wage", "Sussex"]))
    assert not any(map(looks_protected, ["account_age", "PetAge", "age_of_oldest_account", "vehicle_age"]))
