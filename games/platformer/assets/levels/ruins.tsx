<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ruins" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="ruins/tiles.png" width="256" height="128"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="one_way"/>
 <tile id="48" type="one_way"/>
 <tile id="49" type="one_way"/>
 <tile id="50" type="crate">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="51" type="casket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="52" type="spikes"/>
 <tile id="53" type="empty_casket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid"/>
 <tile id="62" type="solid"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid"/>
 <tile id="66" type="solid"/>
 <tile id="67" type="solid"/>
 <tile id="68" type="solid"/>
 <tile id="69" type="solid"/>
 <tile id="70" type="solid"/>
 <tile id="71" type="solid"/>
 <tile id="72" type="solid"/>
 <tile id="73" type="solid"/>
 <tile id="74" type="solid"/>
 <tile id="75" type="solid"/>
 <tile id="76" type="slope">
  <properties>
   <property name="slope_left" type="int" value="16"/>
   <property name="slope_right" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="77" type="solid"/>
 <tile id="78" type="solid"/>
 <tile id="79" type="slope">
  <properties>
   <property name="slope_left" type="int" value="16"/>
   <property name="slope_right" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="80" type="solid"/>
 <tile id="81" type="solid"/>
 <tile id="82" type="coin">
  <animation>
   <frame tileid="83" duration="80"/>
   <frame tileid="84" duration="80"/>
   <frame tileid="85" duration="80"/>
   <frame tileid="86" duration="80"/>
   <frame tileid="87" duration="80"/>
   <frame tileid="86" duration="80"/>
   <frame tileid="85" duration="80"/>
   <frame tileid="84" duration="80"/>
  </animation>
 </tile>
 <tile id="88" type="gem">
  <animation>
   <frame tileid="89" duration="90"/>
   <frame tileid="89" duration="90"/>
   <frame tileid="90" duration="90"/>
   <frame tileid="91" duration="90"/>
   <frame tileid="92" duration="90"/>
   <frame tileid="93" duration="90"/>
   <frame tileid="89" duration="90"/>
   <frame tileid="89" duration="90"/>
  </animation>
 </tile>
 <tile id="94" type="heart"/>
 <tile id="95" type="liquid">
  <animation>
   <frame tileid="96" duration="110"/>
   <frame tileid="97" duration="110"/>
   <frame tileid="98" duration="110"/>
   <frame tileid="99" duration="110"/>
   <frame tileid="100" duration="110"/>
   <frame tileid="101" duration="110"/>
   <frame tileid="102" duration="110"/>
   <frame tileid="103" duration="110"/>
  </animation>
 </tile>
 <tile id="104" type="liquid"/>
 <wangsets>
  <wangset name="Ground" type="mixed" tile="-1">
   <wangcolor name="Ground" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="2" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="3" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="4" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="5" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="6" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="7" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="8" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="11" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="12" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="13" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="14" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="15" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="16" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="17" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="18" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="19" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="20" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="23" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="24" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="25" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="26" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="29" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="31" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="32" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="33" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="34" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="35" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="36" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="37" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="38" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="39" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="40" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="41" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="42" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="43" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="44" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="45" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="46" wangid="0,0,0,0,0,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
