<?xml version="1.0" encoding="UTF-8"?>
<options version="1" vsync="no">
    <!-- A comment. -->
    <volume>50%</volume>
    <music_volume>0,25</music_volume>
    <lives>3</lives>
    <mode>hard</mode>
    <name><![CDATA[A & B]]></name>
    <width/>
    <bind action="a">space, mouse_left, pad_a</bind>
    <bind action="a" player="1">w</bind>
</options>
