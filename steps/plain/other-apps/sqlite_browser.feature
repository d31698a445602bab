@qt
Feature: DB Browser for SQLite

  Scenario: Create a table
    Given I start "sqlitebrowser --option checkversion/enabled=false" with the window "DB Browser"
    When I choose "New In-Memory Database" from the "File" menu
    And I click "Add"
    And I press Enter
    And I type "products" into "Table"
    And I click "OK"
    Then I should see "Tables (1)" and "products"
    And I should not see "Edit table definition"
