<?xml version="1.0" encoding="UTF-8"?>
<!-- mine -->
<TextureAtlas imagePath="page.png" width="32" height="24">
  <SubTexture name="plain &lt;&amp;&quot;é/\&gt;" x="0" y="0" width="9" height="7" mine="1.50"/>
  <SubTexture name="walk0000" x="9" y="0" width="11" height="5" rotated="true" frameX="-3" frameY="-1" frameWidth="12" frameHeight="14" pivotX="6.5" pivotY="13"/>
  <SubTexture name="walk0001" x="9" y="0" width="11" height="5" rotated="true" frameX="0" frameY="-2" frameWidth="12" frameHeight="14"/>
  <SubTexture name="empty" x="0" y="0" width="0" height="0"/>
  <SubTexture name="last" x="20" y="10" width="12" height="14" frameX="-2" frameY="0" frameWidth="16" frameHeight="16"/>
</TextureAtlas>
