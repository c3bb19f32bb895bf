//! English words and signs that are read out as other words.

/// Where a short form has a reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Anywhere,
    /// It is also a word of its own, so it needs its point.
    BeforePoint,
    BeforeNumber,
    /// After a number, `per`, a slash or another unit.
    AfterNumber,
    /// Against a number, as in `10k`.
    OnNumber,
    /// It is what the normalizer made of a contraction.
    Contracted,
    /// It is the name that the normalizer gave to a mark of an address, or to the slash of `mg/kg`.
    Mark,
}

/// Each entry is some short forms, a colon, and their readings. `*` is an `s` that may be there.
pub const TABLES: [(Place, &str); 7] = [
    (
        Place::Anywhere,
        "dr:doctor|drive; st:street|saint; jr:junior; sr:senior; prof:professor; ms:miss|miz; \
        vs v:versus; mt:mount; ft:fort; messrs:misters; capt:captain; lt:lieutenant; \
        sgt:sergeant; cpl:corporal; pvt:private; esq:esquire; supt:superintendent; \
        ave av:avenue; rd:road; blvd:boulevard; ln:lane; ct:court; pl:place; sq:square; \
        hwy:highway; pkwy:parkway; fwy:freeway; expy:expressway; ste:suite; apt:apartment; \
        bldg:building; rm:room; fl flr:floor; cir:circle; ter terr:terrace; cres:crescent; \
        ltd:limited; dept:department; govt:government; intl:international; assn:association; \
        bros:brothers; etc:et cetera|etcetera; approx:approximately; eg:for example; ie:that is; \
        ext:extension; tel:telephone; acct:account; avg:average; o.k:okay; okay:o k; \
        jan:january; feb:february; apr:april; jun:june; jul:july; aug:august; \
        sep sept:september; oct:october; nov:november; dec:december; mar:march; \
        mon:monday; tue tues:tuesday; wed:wednesday; thu thur thurs:thursday; fri:friday; \
        ne:northeast|north east; nw:northwest|north west; se:southeast|south east; \
        sw:southwest|south west; \
        #:number|pound|hash|hashtag; §:section; ×:by|times; ÷:divided by|over; \
        ±:plus or minus|plus minus; <:less than|under; >:greater than|more than|over; \
        ≤:less than or equal to; ≥:greater than or equal to; ~:about|approximately|tilde; \
        lb lbs:pound*; oz:ounce*; ft:foot|feet; yd yds:yard*; mi:mile*; gal:gallon*; qt:quart*; \
        pt:pint*|point*; pts:points; tsp:teaspoon*; tbsp:tablespoon*; fl:fluid; cu:cubic; \
        sqft:square foot|square feet; mph:mile* per hour|mile* an hour; \
        kph kmh:kilometer* per hour|kilometer* an hour; mpg:mile* per gallon; \
        rpm:revolutions per minute; bpm:beats per minute; psi:pounds per square inch; \
        mmhg:millimeter* of mercury; hg:of mercury|mercury; meq:milliequivalent*; \
        iu:international unit*; cc:cubic centimeter*; db:decibel*; hp:horsepower; \
        cal:calorie*; kwh:kilowatt hour*|kilo watt hour*; MWh:megawatt hour*; mWh:milliwatt hour*; \
        gwh:gigawatt hour*; mah:milliamp hour*; ppm:parts per million; bps bp:basis point*; \
        bps:bits per second; fps:frames per second|feet per second; \
        wk wks:week*; mo mos:month*; yr yrs:year*; hr hrs:hour*; sec secs:second*; \
        mM:millimolar; nM:nanomolar; μM:micromolar; \
        KB kB:kilobyte*; MB:megabyte*; GB:gigabyte*|gig*; TB:terabyte*; PB:petabyte*; \
        Kb:kilobit*; Mb:megabit*; Gb:gigabit*; Tb:terabit*; \
        kbps:kilobit* per second; Mbps:megabit* per second; Gbps:gigabit* per second; \
        kBps KBps:kilobyte* per second; MBps:megabyte* per second; GBps:gigabyte* per second; \
        MHz:megahertz; mHz:millihertz; MJ:megajoule*; mJ:millijoule*; MPa:megapascal*; \
        mPa:millipascal*; MeV:megaelectronvolt*; meV:millielectronvolt*; \
        mS:millisiemens; mN:millinewton*; pA:picoamp*|picoampere*; \
        usd:dollar*|us dollar*; eur:euro*; gbp:pound*; bn:billion; mn:million; \
        dont:do not; doesnt:does not; didnt:did not; isnt:is not; arent:are not; \
        wasnt:was not; werent:were not; hasnt:has not; havent:have not; hadnt:had not; \
        wouldnt:would not; couldnt:could not; shouldnt:should not; mustnt:must not; \
        neednt:need not; cant:can not; wont:will not; aint:ain't; im:i am; ive:i have; \
        youre:you are; youve:you have; youll:you will; youd:you would|you had; \
        theyre:they are; theyve:they have; theyll:they will; theyd:they would|they had; \
        weve:we have; hes:he is|he has; shes:she is|she has; itll:it will; \
        thatll:that will; thats:that is|that has; theres:there is|there has; \
        whats:what is|what has; heres:here is; whos:who is|who has; wheres:where is; \
        hows:how is; wouldve:would have; couldve:could have; shouldve:should have; yall:you all",
    ),
    (
        Place::BeforePoint,
        "gen:general; gov:governor; sen:senator; rep:representative; rev:reverend; col:colonel; \
        maj:major; adm:admiral; hon:honorable; pres:president; fr:father; inc:incorporated; \
        corp:corporation; co:company|county; fig:figure; vol:volume; ch:chapter; p pg:page; \
        sat:saturday; sun:sunday; n:north; s:south; e:east; w:west",
    ),
    (Place::BeforeNumber, "no:number; x:by|times"),
    (
        Place::AfterNumber,
        "in:inch|inches; x:times; d:day*; u:unit*; M:molar; a:amp*|ampere*; ma:milliamp*; \
        f:fahrenheit|degree* fahrenheit; c:celsius|centigrade|degree* celsius|cent*; p:pence; \
        s:second*; n:north; s:south; e:east; w:west",
    ),
    (Place::OnNumber, "k:thousand; m M:million; b:billion"),
    (Place::Contracted, "is:has|does; has:is; would:had|did; had:would; did:would|had"),
    (Place::Mark, "dash:hyphen; dot:point; minus:negative; slash:forward slash; per:a|an|slash"),
];

/// Returns the names of the currencies that have a sign, and of their hundredths.
pub fn currency_names(sign: char) -> Option<[&'static str; 2]> {
    Some(match sign {
        '$' => ["dollars|dollar", "cents|cent"],
        '€' => ["euros|euro", "cents|cent"],
        '£' => ["pounds|pound", "pence|penny|p"],
        '¥' => ["yen|yuan", "sen"],
        '₹' => ["rupees|rupee", "paise"],
        '₩' => ["won", "jeon"],
        '₽' => ["rubles|ruble", "kopecks"],
        '₪' => ["shekels|shekel", "agorot"],
        '₱' => ["pesos|peso", "centavos"],
        '₺' => ["lira|liras", "kurus"],
        '₦' => ["naira", "kobo"],
        _ => return None,
    })
}
