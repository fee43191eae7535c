<?xml version="1.0" encoding="UTF-8"?>
<options version="1">
    <music_volume>0.25</music_volume>
    <hints>true</hints>
    <lives>7</lives>
    <motto>&lt;go&gt; &amp; see</motto>
    <bind action="fire">k, pad_y</bind>
</options>
