textures/sky
{
    skyparms - 512 -
    {
        map textures/sky.png
    }
}
