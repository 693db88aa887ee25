"""Everyday words of match talk, which are neither names nor misspellings of an event."""

_WORDS = """
a about above absolute absolutely across added after again against ahead all almost alone along
already also always am amazing an and angle another any anyone are area arms around as assist
assisted assists at attempt away awesome back bad ball balls bar be beat beats beautiful beauty
been before behind being belter bench best better big block blocked booked both bottom box boy
boys break brilliant but by came can cant captain car care cars cart center centre cheers class
clean clear clearance cleared clears clinical close coach come comes coming conceded converted
cool cord could crossbar cracker cracking cross crossed curled curler dad daughter defender
defenders deflected deflection did didnt direct disallowed distance do does done dont double down
dribble dribbles drive early easy edge effort end equaliser equalizer even ever everyone excellent
fab fantastic far fast field finally fine finish finished fires first flag foot footed for forward
foul fouled four free from front ft full gale game get gets girl girls give go goalie goes going
gone good got great guys ha had half hand handball hard has hat have he head headed header heads
her here hers high him his hit hits home hooray hot how ht huge i if im in incredible indirect
injured injury inside into is it its just keeper kick kicked kicks kid kids lad lads last late
lead leg left let lets line little lob lol long loose lovely low lucky made makes match me mid
middle midfield min mins minute minutes miss missed misses mom more move much mum my near nearly
neat net nets new next nice nil no not note notes now number nutmeg of off offside og oh ok okay
old omg on one only oops open opponent opponents opposition or other our ours out outside over own
pass passed passes penalty perfect pitch play played player players please point poor post pressure
put puts quick range really rebound ref referee replaced replaces right rocket round run runs safe
said same score scored scorer scorers scores screamer second set she shirt shit shoots short should
shout shut side skill skills slots smart so solo some son soon spot start still stop stopped
straight strike striker strong stunner stunning super superb tackle take taken takes tap taps target
team thanks that thats the their theirs them then there they third this though three through tight
time tipped to today too top towards trick turn two unbelievable under unlucky up us var very via
volley vs wall was way we well went were what when where which whistle who wide win wing winger
winner wins with woo woohoo won wonderful woodwork work worldie wow yard yards yay yeah yes yet
you your
luck water drinks opportunity goals saving given crosses sets finds q
monday tuesday wednesday thursday friday saturday sunday united city town rovers fc athletic
"""
ORDINARY = frozenset(_WORDS.split())
