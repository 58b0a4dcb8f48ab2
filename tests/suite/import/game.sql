-- A made-up game. The tests give its rows their GameID.
INSERT INTO FCT_Game (GameName, GameTime, DefaultRaceID, OrbitalMotion, OrbitalMotionAst) VALUES ('Voyage', 1e8, 2, 1, 0);
INSERT INTO FCT_Race (RaceID, RaceTitle, NPR, MaintenanceCapacity, FuelProduction)
    VALUES (1, 'Hive', 1, 1000, 0), (2, 'Terrans', 'FALSE', 1250, 87600);
INSERT INTO FCT_Species (SpeciesID, SpeciesName, Gravity, GravDev) VALUES (5, 'Human', 1, 0.9);
INSERT INTO FCT_ShippingLines (ShippingLineID, EmpireID, LineName) VALUES (3, 2, 'Blue Star');

INSERT INTO FCT_System (SystemID, JumpPointSurveyPoints) VALUES (10, 400), (11, 520);
INSERT INTO FCT_RaceSysSurvey (RaceID, SystemID, Name, DangerRating, ControlRaceID, GeoSurveyDefaultDone, MilitaryRestrictedSystem)
    VALUES (2, 10, 'Sol', 0, 2, 'FALSE', 0), (1, 10, 'Prey 1', 0, 0, 0, 0), (2, 11, 'Wolf', 30, 1, 1, 'TRUE');
INSERT INTO FCT_Star (StarID, Xcor, Ycor) VALUES (1, 0, 0), (2, 0, 0), (3, 9e9, 0);
INSERT INTO FCT_SystemBody (SystemBodyID, SystemID, StarID, Name, BodyClass, BodyTypeID, ParentBodyID, Radius, Gravity, Year, Xcor, Ycor, FixedBody) VALUES
    (100, 10, 1, '', 1, 2, 1, 6378, 1, 8760, 0, 1.5e8, 'FALSE'),
    (101, 10, 1, 'Luna', 2, 7, 100, 1737, 0.16, 656, 384000, 1.5e8, 'FALSE'),
    (102, 10, 1, 'Jupiter', 1, 4, 1, 70000, 2.5, 104000, -7.8e8, 0, 0),
    (103, 10, 1, 'Ceres', 3, 1, 1, 470, 0.03, 40000, 3e8, 3e8, NULL),
    (104, 11, 3, 'Far', 1, 5, 3, 90000, 3, 9000, 9.1e9, 0, 0),
    (105, 11, 2, 'Streak', 5, 14, 2, 5, 0, 700000, 5e9, 5e9, 'TRUE');
INSERT INTO FCT_SystemBodyName (RaceID, SystemBodyID, Name) VALUES (2, 100, 'Earth'), (1, 100, 'Nest');
INSERT INTO FCT_SystemBodySurveys (RaceID, SystemBodyID) VALUES (2, 100), (2, 102), (1, 101);
INSERT INTO FCT_MineralDeposit (MaterialID, SystemBodyID, Amount, Accessibility) VALUES (8, 102, 5e6, 0.7), (1, 102, 9, 0.1);
INSERT INTO FCT_SurveyLocation (SurveyLocationID, SystemID, LocationNumber, Xcor, Ycor)
    VALUES (200, 10, 1, 2e9, 0), (201, 10, 2, -2e9, 0), (202, 11, 1, 2e9, 0);
INSERT INTO FCT_RaceSurveyLocation (RaceID, SystemID, LocationNumber) VALUES (2, 11, 1);
INSERT INTO FCT_JumpPoint (WarpPointID, SystemID, WPLink, Xcor, Ycor, JumpGateStrength)
    VALUES (300, 10, 301, 1e9, 0, 1000), (301, 11, 300, 0, 1e9, 0), (302, 11, 0, 0, -1e9, NULL);
INSERT INTO FCT_RaceJumpPointSurvey (RaceID, WarpPointID, Explored, MilitaryRestricted) VALUES (2, 300, 1, 0), (2, 301, 1, 1), (2, 302, 0, 0);
INSERT INTO FCT_LagrangePoint (LagrangePointID, SystemID, PlanetID, Xcor, Ycor) VALUES (400, 10, 102, 0, -7.8e8), (401, 10, 0, 8e9, 0);
INSERT INTO FCT_Wrecks (WreckID, SystemID, OrbitBodyID, Size, Xcor, Ycor) VALUES (500, 10, 0, 120, 1e6, 2e6);
INSERT INTO FCT_Lifepods (LifepodID, SystemID, ShipName, Crew, Xcor, Ycor) VALUES (510, 10, 'Erebus', 42, 1e6, 2e6);
INSERT INTO FCT_Contacts (UniqueID, SystemID, DetectRaceID, ContactRaceID, ContactName, Xcor, Ycor)
    VALUES (520, 11, 2, 1, 'Bogey', 0, 0), (521, 11, 1, 2, 'Morsel', 0, 0);

INSERT INTO FCT_Population (PopulationID, RaceID, SpeciesID, PopName, SystemBodyID, Capital, ColonistDestination, FuelStockpile, MaintenanceStockpile, Population, LastColonyCost, AutoRefuel)
    VALUES (600, 2, 5, 'Earth', 100, 1, 1, 5e6, 800, 1200.5, 0, 1), (601, 2, 5, 'Ceres Mine', 103, 'FALSE', 0, NULL, NULL, 0, 6, 'FALSE');
INSERT INTO FCT_PopulationInstallations (PopID, PlanetaryInstallationID, Amount) VALUES (600, 1, 1), (600, 3, 8), (601, 2, 12), (601, 4, 300), (601, 1, 0.4);
INSERT INTO FCT_MissileType (MissileID, Size) VALUES (1, 4);
INSERT INTO FCT_PopulationWeapon (PopulationID, MissileID, Amount) VALUES (600, 1, 25);

INSERT INTO FCT_ShipClass (ShipClassID, RaceID, ClassName, MaxSpeed, Size, Commercial, FuelCapacity, EnginePower, FuelEfficiency, GeoSurvey, JumpRating, ColonistCapacity, CargoCapacity, Harvesters) VALUES
    (700, 2, 'Scout', 2000, 60, 'FALSE', 100000, 120, 0.25, 1, 3, 0, 0, 0),
    (701, 2, 'Hauler', 1000, 700, 1, 250000, 700, 0.05, 0, 0, 50000, 50000, 0),
    (702, 2, 'Skimmer', 500, 900, 1, 1000000, 450, 0.05, 0, 0, 0, 0, 20);
INSERT INTO FCT_Fleet (FleetID, FleetName, RaceID, SystemID, OrbitBodyID, Xcor, Ycor, Speed, ShippingLine, IgnoreStanding, IgnoreConditional, DetachedStanding, AutoLP, MaxStandingOrderDistance, EntryJPID, ConditionOne, ConditionalOrderOne) VALUES
    (800, 'Surveyor', 2, 10, 100, 0, 1.5e8, 2000, 0, 'FALSE', 'FALSE', 1, 1, 0, 0, 1, 37),
    (801, 'Thirsty', 2, 10, 0, 5e7, 0, 1500, 0, 0, 0, 0, 'FALSE', 4e9, 300, 0, 0),
    (802, 'Convoy', 2, 10, 100, 2e7, 0, 1000, 0, 0, 0, 0, NULL, NULL, NULL, 0, 0),
    (803, 'Settler', 2, 10, 0, 0, 0, 1000, 3, 'TRUE', 1, 0, 1, 0, 0, 0, 0);
INSERT INTO FCT_Ship (ShipID, ShipName, FleetID, ShipClassID, Fuel, ShipFuelEfficiency, Destroyed, MothershipID, LastShoreLeave) VALUES
    (900, 'Beagle', 800, 700, 100000, 9, 'FALSE', 0, 9e7),
    (901, 'Bounty', 801, 700, 28000, 9, 0, 0, 9e7),
    (902, 'Gig', 802, 700, 100000, 9, 0, 903, 9e7),
    (903, 'Ox', 802, 701, 250000, 9, 0, 0, 9e7),
    (904, 'Mayflower', 803, 701, 250000, 9, 0, 0, 9e7);
INSERT INTO FCT_ShipCargo (ShipID, CargoTypeID, CargoID, Amount, SpeciesID) VALUES (903, 2, 2, 1, 0), (904, 1, 5, 30000, 5);
INSERT INTO FCT_ShipWeapon (ShipID, MissileID, Amount) VALUES (902, 1, 3);

INSERT INTO FCT_Waypoint (WaypointID, RaceID, SystemID, OrbitBodyID, CreationTime, Xcor, Ycor, Number, WaypointType, Name, JumpPointID, FleetID) VALUES
    (20, 2, 10, 0, 9.9e7, 4e7, 4e7, 1, 6, '', 0, 0),
    (21, 2, 10, 102, 9.9e7, -7.8e8, 0, 2, 10, 'Convoy Waypoint', 0, 802);
INSERT INTO FCT_FleetStandingOrder (FleetID, StandingOrderID, Priority) VALUES (800, 47, 2), (800, 4, 1), (803, 17, 1);
INSERT INTO FCT_FleetConditionalOrder (FleetID, ConditionalOrderID, ConditionID, Priority, CreateFWP) VALUES (801, 33, 10, 4, 1), (801, 35, 9, 3, 0);
INSERT INTO FCT_StandingOrderTemplate (RaceID, TemplateID, TemplateName) VALUES (2, 1, 'Explorer');
INSERT INTO FCT_StandingOrderTemplateOrder (TemplateID, Priority, OrderID, ConditionID, CreateFWP) VALUES (1, 1, 13, 0, 0), (1, 1, 33, 2, 1);
INSERT INTO FCT_MoveOrders (MoveOrderID, RaceID, FleetID, MoveOrder, MoveActionID, StartSystemID, DestinationType, DestinationID, PopulationID, DestinationItemID) VALUES
    (1, 2, 802, 3, 71, 10, 1, 300, 0, 0),
    (2, 2, 802, 1, 75, 10, 15, 103, 601, 2),
    (3, 2, 802, 2, 73, 10, 2, 100, 0, 0);
